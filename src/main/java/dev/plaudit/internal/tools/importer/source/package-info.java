/** Reads rows of named cells from files, MySQL and Redis, one at a time. What they mean is decided elsewhere. */
@NullMarked
package dev.plaudit.internal.tools.importer.source;

import org.jspecify.annotations.NullMarked;
