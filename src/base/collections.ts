/** The same function, which works out its answer for each object only the first time. */
export function once<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  return keepingIn(new WeakMap<Key, Value>(), work);
}

/** The same for a function of a text. It keeps every answer for as long as it lives itself. */
export function remembered<Value>(work: (key: string) => Value): (key: string) => Value {
  return keepingIn(new Map(), work);
}

function keepingIn<Key, Value>(
  answers: Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown },
  work: (key: Key) => Value,
): (key: Key) => Value {
  return (key) => {
    if (!answers.has(key)) answers.set(key, work(key));
    return answers.get(key) as Value;
  };
}

/** Adds an item to the list that a map holds under a key. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}
