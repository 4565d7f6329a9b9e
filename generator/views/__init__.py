"""What there is to say about an entry, a character, a table or a rule, with no layout. Every output shows these."""
