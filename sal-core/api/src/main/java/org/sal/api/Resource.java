package org.sal.api;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Serializable;

/** A file's name and content. Modules never get paths: the file may lie on another machine. */
public final class Resource implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private final byte[] bytes;

    public Resource(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes.clone();
    }

    public String name() {
        return name;
    }

    public byte[] content() {
        return bytes.clone();
    }

    public InputStream open() {
        return new ByteArrayInputStream(bytes);
    }
}
