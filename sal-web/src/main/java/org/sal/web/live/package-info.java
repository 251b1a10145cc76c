/** Runs live correlation, the webhook and retention, and answers their routes. */
@NullMarked
package org.sal.web.live;

import org.jspecify.annotations.NullMarked;
