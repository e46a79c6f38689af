/** Finds the servers' executables, and installs those that are missing. */
@NullMarked
package dev.plaudit.internal.tools.devserver.install;

import org.jspecify.annotations.NullMarked;
