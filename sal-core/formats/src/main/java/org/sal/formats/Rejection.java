package org.sal.formats;

/** A record that could not be read, and why. The text of a binary record is in hexadecimal. */
public record Rejection(String file, long line, String reason, String text) {}
