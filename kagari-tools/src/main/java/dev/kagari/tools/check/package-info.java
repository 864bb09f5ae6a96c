/** Explores a story, tries saves on its patch, and drafts migrations. Only {@code checkPatch} reaches it. */
package dev.kagari.tools.check;
