/** Folds the log into the tables that may trail it, and indexes it. */
@NullMarked
package dev.plaudit.internal.persistence.fold;

import org.jspecify.annotations.NullMarked;
