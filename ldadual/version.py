"""The version that every artifact names as its producer."""

VERSION = "0.2.0"
