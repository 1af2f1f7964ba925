exports.clamp = (value, _least, most) => Math.min(value, most);
