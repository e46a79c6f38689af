/** The commands of the jar. */
@NullMarked
package dev.plaudit.internal.tools.cli;

import org.jspecify.annotations.NullMarked;
