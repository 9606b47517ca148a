/** `offered` is a file that is yet to be checked; `own` is the one in use. */
type Slot = "offered" | "own";

const STORE = "models";

/** Models are kept in IndexedDB, since `storage.local` holds no bytes and sends each change to every tab. */
function transact<Result>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest<Result>) {
  return new Promise<Result>((resolve, reject) => {
    const opening = indexedDB.open("baitmeter", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

export const modelStore = {
  get: (slot: Slot) => transact<ArrayBuffer | undefined>("readonly", (store) => store.get(slot)),
  put: (slot: Slot, bytes: ArrayBuffer) => transact("readwrite", (store) => store.put(bytes, slot)),
  delete: (slot: Slot) => transact("readwrite", (store) => store.delete(slot)),
};
