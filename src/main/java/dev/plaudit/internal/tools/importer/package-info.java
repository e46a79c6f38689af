/** The import command: turns rows into ops, and sends them to a running service's batch route. */
@NullMarked
package dev.plaudit.internal.tools.importer;

import org.jspecify.annotations.NullMarked;
