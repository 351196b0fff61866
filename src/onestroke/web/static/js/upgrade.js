// Boards that earlier releases stored, brought to the present shape.

/** A release stored a reading's options as words of the command, such as `--start 0 2`. */
function named(words) {
  const options = {};
  words.forEach((word, at) => {
    if (!/^--[a-z]/.test(word)) return;
    const name = word.slice(2).replace("-", "_");
    const isPoint = /^(start|end)/.test(name);
    const value = isPoint ? words.slice(at + 1, at + 3).map(Number) : words[at + 1];
    if (name === "end") options.ends = [...(options.ends ?? []), value];
    else options[name] = value;
  });
  return options;
}

export function upgraded(work) {
  for (const { source } of [work.now, ...work.past, ...work.future]) {
    if (!Array.isArray(source?.options)) continue;
    source.options = named(source.options);
    source.doubts = source.doubts?.map((doubt) => ({ ...doubt, options: named(doubt.options) }));
    if (source.options.cell) source.cell = { size: Number(source.options.cell), unit: "px" };
  }
  return work;
}
