/** The web application, in Vaadin. A page shows what the engine gives, and holds no logic. */
@NullMarked
package org.sal.web.pages;

import org.jspecify.annotations.NullMarked;
