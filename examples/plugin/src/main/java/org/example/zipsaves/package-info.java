/** A backend that keeps all saves in one zip archive. */
package org.example.zipsaves;
