/** What is done with an import's ops: they are sent, shown, or compared with what the service has. */
@NullMarked
package dev.plaudit.internal.tools.importer.destination;

import org.jspecify.annotations.NullMarked;
