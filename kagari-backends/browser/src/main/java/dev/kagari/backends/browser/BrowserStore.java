package dev.kagari.backends.browser;

/** The places where a browser keeps bytes, and what each can promise. */
enum BrowserStore {
    // Tabs in different processes see each other's writes late, even under a lock.
    LOCAL_STORAGE("localStorage", "The browser's local storage", false, true),
    SESSION_STORAGE("sessionStorage", "This tab's session storage", true, false),
    INDEXED_DB("indexedDB", "The browser's database", true, true),
    OPFS("opfs", "The browser's private file system", true, true),
    // Other programs, and pages of other addresses, do not heed this page's lock.
    PICKED_FOLDER("pickedFolder", "The folder for saves", false, true);

    final String id;
    final String label;
    final boolean checksAtomically;
    final boolean outlivesTheTab;

    BrowserStore(String id, String label, boolean checksAtomically, boolean outlivesTheTab) {
        this.id = id;
        this.label = label;
        this.checksAtomically = checksAtomically;
        this.outlivesTheTab = outlivesTheTab;
    }
}
