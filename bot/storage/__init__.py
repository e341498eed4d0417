"""Tables, queries and migrations. Every query takes the connection of the transaction it is in."""
