"""The nouns that every layer above shares. They import nothing but `base`."""
