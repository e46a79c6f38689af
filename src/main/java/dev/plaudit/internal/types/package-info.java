/** What a type's settings make of stored likes: spellings, weights and scores. */
@NullMarked
package dev.plaudit.internal.types;

import org.jspecify.annotations.NullMarked;
