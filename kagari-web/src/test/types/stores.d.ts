// The browser backends' module, which the server hands out beside the page's own.
export function openStores(options: { scope: string; onFolderNeeded: (known: string | null) => void }): {
  answer(request: string): Promise<string>;
  grantFolder(pickAnother: boolean): Promise<boolean>;
};
export function toBase64(bytes: Uint8Array | Uint8ClampedArray): string;
export function fromBase64(text: string): Uint8Array<ArrayBuffer>;
