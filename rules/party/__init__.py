"""A party as a spreadsheet: a row for each character."""
