package org.sal.formats.idmef;

import org.sal.formats.event.BadRecord;

/** What XML 1.0 can hold. */
final class XmlText {
    private XmlText() {}

    static boolean canHold(String text) {
        return text.chars().allMatch(XmlText::canHold);
    }

    static boolean canHold(int c) {
        return c >= ' ' ? c < 0xFFFE : c == '\t' || c == '\n' || c == '\r';
    }

    /** Whether text is XML that can stand inside an element. */
    static boolean isWellFormed(String content) {
        try {
            MessageXml.parse("<" + MessageXml.XML_TEXT + ">" + content + "</" + MessageXml.XML_TEXT + ">");
            return true;
        } catch (BadRecord notXml) {
            return false;
        }
    }
}
