/** Answers feeds, lists, totals, top lists and the log. */
@NullMarked
package dev.plaudit.internal.like.read;

import org.jspecify.annotations.NullMarked;
