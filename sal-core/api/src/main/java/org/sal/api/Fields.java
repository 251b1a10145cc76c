package org.sal.api;

import java.util.List;
import java.util.regex.Pattern;

/** The names that every reader maps to. Any other name is a custom field. */
public final class Fields {
    public static final String CREATION_TIME = "creation_time";
    public static final String EVENT_TYPE = "event_type";
    public static final String PROD_NAME = "prod_name";
    public static final String MESSAGEID = "messageid";
    public static final String CLASSIFICATION_TEXT = "classification_text";
    public static final String SEVERITY = "severity";
    public static final String SIGNATURE_ID = "signature_id";
    public static final String CATEGORY = "category";
    public static final String REFERENCE = "reference";
    public static final String TECHNIQUE = "technique";
    public static final String PROTOCOL = "protocol";
    public static final String SOURCE_NAME = "source_name";
    public static final String SOURCE_ADDRESS = "source_address";
    public static final String SOURCE_PORT = "source_port";
    public static final String SOURCE_USER = "source_user";
    public static final String TARGET_NAME = "target_name";
    public static final String TARGET_ADDRESS = "target_address";
    public static final String TARGET_PORT = "target_port";
    public static final String TARGET_USER = "target_user";
    public static final String TARGET_USERID = "target_userid";
    public static final String TARGET_PROCESS = "target_process";
    public static final String TARGET_PROCESSID = "target_processid";
    public static final String TARGET_SERVICE = "target_service";

    /** The {@code event_type} of an alert. */
    public static final String IDS = "ids";

    /** The {@code event_type} of anything else. */
    public static final String LOG = "log";

    /** Every standard field, in the order in which they are written. */
    public static final List<String> STANDARD = List.of(
            CREATION_TIME,
            EVENT_TYPE,
            PROD_NAME,
            MESSAGEID,
            CLASSIFICATION_TEXT,
            SEVERITY,
            SIGNATURE_ID,
            CATEGORY,
            REFERENCE,
            TECHNIQUE,
            PROTOCOL,
            SOURCE_NAME,
            SOURCE_ADDRESS,
            SOURCE_PORT,
            SOURCE_USER,
            TARGET_NAME,
            TARGET_ADDRESS,
            TARGET_PORT,
            TARGET_USER,
            TARGET_USERID,
            TARGET_PROCESS,
            TARGET_PROCESSID,
            TARGET_SERVICE);

    private static final Pattern FURTHER_TARGET = Pattern.compile(TARGET_ADDRESS + "_[1-9][0-9]{0,3}");

    private Fields() {}

    /** The name of an alert's second, third or later target address, counted from 1. */
    public static String furtherTarget(int number) {
        return TARGET_ADDRESS + "_" + number;
    }

    public static boolean isFurtherTarget(String name) {
        return FURTHER_TARGET.matcher(name).matches();
    }
}
