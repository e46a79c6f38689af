/** The commands of the jar. */
@NullMarked
package dev.plaudit.cli;

import org.jspecify.annotations.NullMarked;
