// The same lookup as floorcert.reproduction.claims.search, over the INDEX that it writes. A test holds the two together.

function plain(text) {
  text = text.replace(new RegExp(INDEX.superscripts, "g"), "^$&").normalize("NFKC").toLowerCase();
  text = text.trim().split(/\s+/).join(" ");
  return INDEX.rewrites.reduce((now, [pattern, by]) => now.replace(new RegExp(pattern, "g"), by), text);
}

function read(text) {
  const asked = { places: [], numbers: [], words: [] };
  for (const [, place, base, power, number, word] of plain(text).matchAll(new RegExp(INDEX.term, "g"))) {
    if (place) asked.places.push(place);
    else if (word) asked.words.push(word);
    else asked.numbers.push(Number(base ? BigInt(base) ** BigInt(power) : number.replaceAll(",", "")));
  }
  return asked;
}

const holdsAll = (own, wanted) => wanted.every((one) => own.includes(one));
const holdsAny = (own, wanted) => wanted.some((one) => own.includes(one));

function* together(claims, numbers, sought, facet) {
  const scopes = [(one) => `${one.target} ${one.row}`, (one) => one.target, () => 0];
  const having = claims.filter((claim) => holdsAny(claim[facet], numbers));
  for (const scope of scopes) {
    const known = (claim) => having.filter((one) => scope(one) === scope(claim)).flatMap((one) => [...one.values, ...one.context]);
    yield having.filter((claim) => holdsAll(known(claim), numbers) && (scope === scopes[0] || holdsAny(claim[facet], sought)));
  }
}

function* readings(claims, query) {
  const name = query.toLowerCase(), path = "/" + query.replaceAll("\\", "/").replace(/^\.\//, ""), asked = read(query);
  const form = plain(query).replace(/ |\b0(?=\.)/g, "");
  yield claims.filter((one) => name === one.id || name === one.setting || path.endsWith(`/claims/${one.id}.json`));
  yield claims.filter((one) => one.target && (`/${one.target}`.endsWith(path) || path.endsWith(`/${one.target}`)));
  if (name.includes(".") || !asked.places.length) {
    yield claims.filter((one) => one.id.startsWith(name.replace(/\.*$/, ".")) || name === one.study);
  }
  yield claims.filter((one) => one.form && one.form === form);
  if (!Object.values(asked).flat().length) return;
  const placed = claims.filter((one) => holdsAll(one.places, asked.places));
  const worded = placed.filter((one) => asked.words.every((word) => one.words.some((own) => own.startsWith(word))));
  if (!asked.numbers.length) yield worded;
  const sought = asked.numbers.length === 2 && query.includes("/") ? asked.numbers.slice(0, 1) : asked.numbers;
  yield* together(worded, asked.numbers, sought, "values");
  yield claims.filter((one) => one.places.includes(`section:${query}`));
  yield* together(worded, asked.numbers, sought, "context");
  yield* together(placed, asked.numbers, sought, "values");
}

function likeness(one, other) {
  const [first, second] = [one, other].map((word) => new Set([...` ${word}`].map((letter, at) => letter + (word[at] ?? " "))));
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size);
}

function near(claims, asked) {
  if (asked.numbers.length) {
    const gap = (claim) => Math.min(1, ...claim.values.flatMap((own) => asked.numbers.filter(Boolean).map((one) => Math.abs(Math.abs(own / one) - 1))));
    return claims.filter((claim) => gap(claim) <= 0.05).sort((one, other) => gap(one) - gap(other));
  }
  const known = [...new Set(claims.flatMap((claim) => claim.words))];
  const meant = asked.words.map((word) => known.filter((own) => likeness(word, own) >= 0.5));
  const hits = (claim) => meant.filter((alike) => holdsAny(claim.words, alike)).length;
  return claims.filter(hits).sort((one, other) => hits(other) - hits(one) || one.id.length - other.id.length);
}

function lookUp(query, claims = INDEX.claims) {
  query = query.trim();
  for (const found of query ? readings(claims, query) : [claims]) {
    if (found.length) return { found, message: "", near: [] };
  }
  const empty = read(query).places.find((place) => !claims.some((claim) => claim.places.includes(place)));
  if (empty) {
    const name = empty.split(":").map((part) => part.charAt(0).toUpperCase() + part.slice(1)).join(" ");
    return { found: [], message: `No claim comes from ${name}.`, near: [] };
  }
  return { found: [], message: `No claim matches “${query}”.`, near: near(claims, read(query)).slice(0, INDEX.suggestions) };
}
