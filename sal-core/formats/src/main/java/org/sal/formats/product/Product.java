package org.sal.formats.product;

/** How one product's records map to our fields. It binds its cells once, and serves one thread. */
public interface Product {
    /** What a person calls the format. */
    String label();

    /** Whether the record in the draft looks like this product's. */
    boolean recognises();

    void map();
}
