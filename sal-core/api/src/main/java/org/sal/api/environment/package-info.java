/** What is known about the network and the rules, apart from the events. */
@NullMarked
package org.sal.api.environment;

import org.jspecify.annotations.NullMarked;
