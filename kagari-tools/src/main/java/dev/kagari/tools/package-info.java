/** The tools for authors: the check of a patch, and the preview. */
package dev.kagari.tools;
