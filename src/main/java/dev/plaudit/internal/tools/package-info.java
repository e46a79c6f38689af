/** The commands of the jar. Nothing in the service depends on them. */
@NullMarked
package dev.plaudit.internal.tools;

import org.jspecify.annotations.NullMarked;
