package org.sal.engine;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.sal.api.SalException;

/** Puts a failed file operation into the user's words. */
public final class FileErrors {
    private FileErrors() {}

    public static SalException cannot(String verb, Object file, IOException failed) {
        return new SalException("cannot " + verb + " " + file + ": " + cause(failed) + ".", failed);
    }

    public static String cause(IOException failed) {
        if (failed instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (failed instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (failed instanceof java.nio.file.FileSystemLoopException) {
            return "its links lead in a circle";
        }
        String reason = failed instanceof FileSystemException system ? system.getReason() : failed.getMessage();
        return reason == null || reason.isEmpty()
                ? "the system gives no reason"
                : Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
    }
}
