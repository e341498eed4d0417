"""Fights: monsters, initiative, attacks and their rewards."""
