// Sends a chosen file to be read, and has the session collect the result.
export async function sendFile(field, view) {
  const [file] = field.files;
  const { file: key, megabytes } = field.dataset;
  if (!file) return;
  if (file.size > megabytes * 1e6) view.channel.send("too_large", { megabytes });
  else {
    const query = { lesson: view.lesson, key, name: file.name, lang: view.root.lang };
    const latest = (view.upload = {});
    view.say("reading");
    const sending = view.tab.socket.upload(query, file);
    field.value = "";
    const ticket = await sending.catch(() => "");
    if (view.upload !== latest) return;
    view.say("");
    view.channel.send("upload", { key, ticket });
  }
  // Or choosing the same file again would be no change.
  if (field.files[0] === file) field.value = "";
}
