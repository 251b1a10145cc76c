/** The data folder: a log and sealed segment files. docs/stored-format.md describes the bytes. */
@NullMarked
package org.sal.storage.folder;

import org.jspecify.annotations.NullMarked;
