package org.sal.formats.bytes;

/** One record per line. */
public interface LineFramer extends Framer {
    @Override
    default int endOfPiece(byte[] bytes, int from, int to, boolean atEnd) {
        return Framer.afterLine(bytes, from, to);
    }

    @Override
    default int linesIn(byte[] bytes, int from, int to) {
        return 1;
    }
}
