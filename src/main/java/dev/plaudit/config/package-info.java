/** Offered: the settings, read once from a file and the environment into typed records. */
@NullMarked
package dev.plaudit.config;

import org.jspecify.annotations.NullMarked;
