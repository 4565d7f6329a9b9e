"""Dice, tables, odds, and making and levelling characters. No input or output."""
