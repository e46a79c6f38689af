/** Takes imports back, from the service's log. */
@NullMarked
package dev.plaudit.internal.tools.importer.undo;

import org.jspecify.annotations.NullMarked;
