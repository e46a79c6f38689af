/** What a write asks for, and what it changes. */
@NullMarked
package dev.plaudit.internal.value.write;

import org.jspecify.annotations.NullMarked;
