/** Keeps a copy of the tables, such as a staging clone, off the Redis keys of the original. */
@NullMarked
package dev.plaudit.internal.persistence.installation;

import org.jspecify.annotations.NullMarked;
