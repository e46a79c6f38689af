/** Sends ops to the service's batch route, several batches at a time, with the result of sending them one by one. */
@NullMarked
package dev.plaudit.internal.tools.importer.upload;

import org.jspecify.annotations.NullMarked;
