"""The wallet's key, and the keychain entries, passphrases and key files that unlock it."""
