/** What a server keeps besides events: small, transactional things in SQLite. */
@NullMarked
package org.sal.storage.state;

import org.jspecify.annotations.NullMarked;
