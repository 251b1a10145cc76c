/** How each product's field names map to ours. */
@NullMarked
package org.sal.formats.product;

import org.jspecify.annotations.NullMarked;
