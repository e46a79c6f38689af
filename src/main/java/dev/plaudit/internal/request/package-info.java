/** What can be asked. {@code Action} is the table of every action; the rest parse and carry its requests. */
@NullMarked
package dev.plaudit.internal.request;

import org.jspecify.annotations.NullMarked;
