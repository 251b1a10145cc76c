package org.sal.engine.backends;

import java.io.IOException;

/**
 * What an OpenCL driver says of a device.
 *
 * @param kind such as {@code GPU} or {@code CPU}
 * @param largestBuffer in bytes, as its memory is
 */
public record DeviceInfo(String name, String kind, String platform, long units, long memory, long largestBuffer) {
    static DeviceInfo read(Wire wire) throws IOException {
        return new DeviceInfo(
                wire.getText(), wire.getText(), wire.getText(), wire.getLong(), wire.getLong(), wire.getLong());
    }

    public void write(Wire wire) throws IOException {
        wire.putText(name);
        wire.putText(kind);
        wire.putText(platform);
        wire.putLong(units);
        wire.putLong(memory);
        wire.putLong(largestBuffer);
    }
}
