/** Copies counts into the application's own tables. */
@NullMarked
package dev.plaudit.internal.persistence.mirror;

import org.jspecify.annotations.NullMarked;
