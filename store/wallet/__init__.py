"""The encrypted SQLCipher file that holds everything. All SQL lives here."""
