//! Play controls and the timeline.

use egui::{Align2, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::context::Cx;
use super::number_field::NumberField;
use super::widgets::Described;
use super::{Command, drive, theme, widgets};
use crate::expr::{Inputs, Variable};
use crate::sim::{Drive, clock};
use crate::workspace::{Action, Transport};

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let transport = &cx.workspace.playback.transport;
    ui.horizontal(|ui| {
        ui.set_height(24.0);
        ui.spacing_mut().item_spacing.x = 1.0;
        cx.icon_button(ui, Command::Restart, Icon::SkipBack);
        cx.icon_button(ui, Command::StepBack, Icon::ChevronLeft);
        cx.icon_button(ui, Command::PlayPause, if transport.is_playing() { Icon::Pause } else { Icon::Play });
        cx.icon_button(ui, Command::StepForward, Icon::ChevronRight);
        cx.icon_button(ui, Command::ToggleLoop, Icon::Repeat);
        ui.spacing_mut().item_spacing.x = 6.0;
        widgets::from_right(ui, |ui| {
            drive::button(ui, cx);
            speed(ui, cx);
            let (frame, length) = (transport.playhead().frame, transport.length_secs() as f32);
            let seconds = crate::expr::number::round(clock::seconds(frame) as f32, 2);
            let (response, entered) =
                NumberField::new("Time", seconds, 0.0..=length, 2).symbol(" s").bar(None).width(62.0).show(ui);
            response.on_hover_text(format!("Frame {frame}. Click to type a time."));
            if let Some(entered) = entered {
                cx.act(Action::Seek(clock::frame_at(entered.value.into())));
            }
            timeline(ui, cx);
        });
    });
}

fn speed(ui: &mut Ui, cx: &mut Cx<'_>) {
    let transport = &cx.workspace.playback.transport;
    let button = ui
        .add(egui::Button::new(format!("{}×", transport.speed())).min_size(vec2(44.0, 0.0)))
        .accessible_name("Playback speed");
    widgets::popover(&button.on_hover_text("Playback speed and the timeline's length"), 250.0, |ui| {
        ui.horizontal(|ui| {
            for speed in Transport::SPEEDS {
                let choice = ui.selectable_label(speed == transport.speed(), format!("{speed}×"));
                if choice.on_hover_text("Play at this speed. The preset does not change.").clicked() {
                    cx.act(Action::SetSpeed(speed));
                    ui.close();
                }
            }
        });
        let range = *Transport::LENGTHS_SECS.start() as f32..=*Transport::LENGTHS_SECS.end() as f32;
        let field = NumberField::new("Timeline length", transport.length_secs() as f32, range, 0).symbol(" s");
        let (response, entered) = widgets::labelled(ui, "Timeline length", |ui| field.show(ui));
        response.on_hover_text("How much of the show is played and plotted");
        if let Some(entered) = entered {
            cx.act(Action::ChooseTimelineSecs(entered.value as u32));
        }
    });
}

fn timeline(ui: &mut Ui, cx: &mut Cx<'_>) {
    let transport = &cx.workspace.playback.transport;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(40.0), 24.0), Sense::CLICK | Sense::DRAG);
    let (frame, last) = (transport.playhead().frame, transport.last_frame());
    response.widget_info(|| WidgetInfo::slider(true, frame.into(), "Timeline"));
    let track = rect.shrink2(vec2(5.0, 0.0));
    let x_of = |frame: u32| egui::remap(frame as f32, 1.0..=last as f32, track.x_range());
    let frame_at = |x: f32| egui::remap_clamp(x, track.x_range(), 1.0..=last as f32).round() as u32;

    let painter = ui.painter();
    painter.rect_filled(rect, theme::RADIUS, theme::SUNKEN);
    if let Some(range) = transport.loop_range() {
        let ends = [*range.start(), *range.end()];
        painter.rect_filled(Rect::from_x_y_ranges(x_of(ends[0])..=x_of(ends[1]), rect.y_range()), 0, theme::SELECTED);
        for (index, name) in ["Loop start", "Loop end"].into_iter().enumerate() {
            let grip = Rect::from_center_size(pos2(x_of(ends[index]), rect.center().y), vec2(4.0, rect.height()));
            let end = ui
                .interact(grip, ui.make_persistent_id(name), Sense::DRAG)
                .described(egui::Role::Splitter, name)
                .on_hover_and_drag_cursor(egui::CursorIcon::ResizeHorizontal);
            painter.rect_filled(grip.shrink2(vec2(1.0, 0.0)), 0, theme::ACCENT);
            if let Some(pointer) = end.interact_pointer_pos() {
                let (moved, other) = (frame_at(pointer.x), ends[1 - index]);
                let moved = if index == 0 { moved.min(other - 1) } else { moved.max(other + 1) };
                cx.act(Action::SetLoop([moved, other]));
            }
        }
    }
    let beats = beats(ui, cx.workspace.playback.drive(), last);
    // Where beats would run together, only every second, fourth and so on is ticked.
    let stride = ((3.0 * beats.len() as f32 / track.width()).ceil() as usize).next_power_of_two();
    for (index, beat) in (1..).zip(beats.iter()).filter(|(index, _)| index % stride == 0) {
        let height = if index % 4 == 0 { 7.0 } else { 4.0 };
        painter.vline(x_of(*beat), rect.bottom() - height..=rect.bottom() - 1.0, Stroke::new(1.0, theme::TEXT_FAINT));
    }
    let seconds = transport.length_secs();
    let spacing = [1, 2, 5, 10, 30, 60, 120]
        .into_iter()
        .find(|step| track.width() * *step as f32 / seconds as f32 > 46.0)
        .unwrap_or(300);
    for second in (0..seconds).step_by(spacing as usize) {
        painter.text(
            pos2(x_of(clock::frame_at(second.into())) + 3.0, rect.top() + 2.0),
            Align2::LEFT_TOP,
            second,
            theme::TINY,
            theme::TEXT_FAINT,
        );
    }
    painter.vline(x_of(frame), rect.y_range(), Stroke::new(2.0, theme::TEXT));

    if let Some(pointer) = response.interact_pointer_pos() {
        let (to, from) =
            (frame_at(pointer.x), ui.input(|input| input.pointer.press_origin().filter(|_| input.modifiers.shift)));
        match from.map(|from| frame_at(from.x)) {
            Some(from) => cx.act(Action::SetLoop([from, to])),
            None if ui.input(|input| input.modifiers.shift) => {}
            None => cx.act(Action::Seek(to)),
        }
    }
    response.on_hover_text("Drag to scrub. Shift-drag to choose a loop. The ticks are the drive's beats.");
}

/// The frames on which a beat begins, remembered until the drive or the length changes.
fn beats(ui: &Ui, drive: &Drive, last_frame: u32) -> std::sync::Arc<[u32]> {
    let id = ui.make_persistent_id("beats");
    let known = ui.data(|data| data.get_temp::<(Drive, u32, std::sync::Arc<[u32]>)>(id));
    known.filter(|(of, until, _)| of == drive && *until == last_frame).map(|(.., beats)| beats).unwrap_or_else(|| {
        let frames_where = |is_beat: fn(&Inputs, &Inputs) -> bool| -> std::sync::Arc<[u32]> {
            (2..=last_frame).filter(|frame| is_beat(&drive.inputs(frame - 1), &drive.inputs(*frame))).collect()
        };
        // Hits are more than the beats, and will do only for a drive that does not count them.
        let counted = frames_where(|before, now| before[Variable::BeatInBar] != now[Variable::BeatInBar]);
        let beats = if counted.is_empty() {
            frames_where(|before, now| before[Variable::Beat] < now[Variable::Beat])
        } else {
            counted
        };
        ui.data_mut(|data| data.insert_temp(id, (drive.clone(), last_frame, beats.clone())));
        beats
    })
}
