// Shows a slider's frames, which Python drew when the site was built.

export async function start({ panels, inputs, readout }, { url }) {
  const frames = await (await fetch(url)).json();
  return () => {
    const index = inputs.reduce((sum, each) => sum * (Number(each.max) + 1) + each.valueAsNumber, 0);
    [panels.innerHTML, readout.textContent] = frames[index];
  };
}
