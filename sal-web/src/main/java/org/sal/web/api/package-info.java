/** The routes under /api/v1. They translate, and hold no logic. */
@NullMarked
package org.sal.web.api;

import org.jspecify.annotations.NullMarked;
