/** The README's example. */
package org.example.firstgame;
