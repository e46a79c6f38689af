/** Searching the log, through an index of Bloom filters. */
@NullMarked
package dev.plaudit.internal.mysql.log;

import org.jspecify.annotations.NullMarked;
