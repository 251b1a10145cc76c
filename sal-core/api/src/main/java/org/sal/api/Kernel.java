package org.sal.api;

/** The same work on many items, written twice: in OpenCL C for a device, and in Java. Both give the same bits. */
public interface Kernel {
    /** OpenCL C with one {@code kernel} function, which takes the buffers in order and works on one global id. */
    String source();

    /** The Java twin, for one item. Items run at once, so each writes only to places of its own. */
    void run(int item, Buffers buffers);
}
