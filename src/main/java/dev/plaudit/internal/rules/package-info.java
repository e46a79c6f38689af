/** What an op does: pure functions of the settings, the state and the op. Start at {@link dev.plaudit.internal.rules.Rules}. */
@NullMarked
package dev.plaudit.internal.rules;

import org.jspecify.annotations.NullMarked;
