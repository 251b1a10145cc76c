package org.sal.modules.incidents;

/**
 * Clues on one host that follow each other closely.
 *
 * @param clues their alerts' places, in time order
 * @param notable whether it may link to others. Were all allowed to, everyday ones would chain the data into one incident.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Episode(String host, long first, long last, int[] clues, boolean notable) {}
