exports.clamp = (value, least) => Math.max(value, least);
